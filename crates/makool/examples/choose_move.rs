//! Chooses an Awale move with a trained value network.
//!
//! ```sh
//! cargo run --release -p makool --no-default-features --example choose_move -- models/awale/value.safetensors "F f B"
//! ```

use makool::Player;

fn main() -> Result<(), makool::Error> {
    let mut arguments = std::env::args().skip(1);
    let model = arguments.next().unwrap_or("shipped".into());
    let moves = arguments.next().unwrap_or_default();

    let mut player = Player::new("awale", &format!("net:model={model},depth=12"))?;
    match player.choose(None, &moves)? {
        Some(best) => println!("{} (expected result {:+.2})", best.text, best.value.unwrap_or(0.0)),
        None => println!("the game is over"),
    }
    Ok(())
}
