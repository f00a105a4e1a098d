//! `serve`, as far as that needs no browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::Desk;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(desk: &Desk, flags: &str) -> Server {
        let mut process =
            desk.command(&format!("serve --port 0 --json {flags}")).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().unwrap().to_owned();
        let address =
            format!("127.0.0.1:{}", url.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/'));
        Server { process, address }
    }

    /// The status and the whole answer. In `head`, a semicolon ends a line and OWN is the address.
    fn send(&self, head: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let mut answer = Vec::new();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let head = format!("{head};Connection: close;;").replace(';', "\r\n").replace("OWN", &self.address);
        // A server that refuses early stops listening, and may reset the connection after its answer.
        let _ = (stream.write_all((head + body).as_bytes()), stream.read_to_end(&mut answer));
        let answer = String::from_utf8(answer).unwrap();
        (answer[9..12].parse().unwrap(), answer)
    }

    fn ask(&self, route: &str, question: Value) -> (u16, Value) {
        let body = question.to_string();
        let (status, answer) = self.send(
            &format!(
                "POST /api/{route} HTTP/1.1;Host: OWN;Origin: http://OWN;Content-Length: {}",
                body.len()
            ),
            &body,
        );
        (status, serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap())
    }

    /// Begins a game after these moves, and gives the answer to a change of it.
    fn change(&self, game: &str, moves: &str, opponent: &Value, change: &str) -> (u16, Value) {
        let seats = json!({ "side": 1, "opponent": opponent });
        let (status, scene) = self.ask("begin", json!({ "game": game, "moves": moves, "seats": seats }));
        if status != 200 {
            return (status, scene);
        }
        assert_eq!(scene["opponent"], *opponent);
        self.ask("step", json!({ "record": scene["record"], "change": change }))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

#[test]
fn only_its_own_page_is_answered_and_only_so_much() {
    let desk = Desk::new().with_table();
    let server = Server::start(&desk, "");
    let (status, page) = server.send("GET / HTTP/1.1;Host: OWN", "");
    assert!(status == 200 && page.contains("default-src 'self'") && !page.contains("://"));
    let chunks = format!("{}0\r\n\r\n", format!("1000\r\n{}\r\n", " ".repeat(0x1000)).repeat(33));
    for (head, body, status) in [
        ("GET / HTTP/1.0", "", 403),
        ("GET / HTTP/1.1;Host: other.invalid", "", 403),
        ("GET / HTTP/1.1;Host: 127.0.0.1:1", "", 403),
        ("POST /api/games HTTP/1.1;Host: OWN;Origin: http://other.invalid", "", 403),
        ("POST /api/games HTTP/1.1;Host: OWN;Origin: null", "", 403),
        ("POST /api/games HTTP/1.1;Host: OWN;Origin: http://OWN0", "", 403),
        ("GET /table.csv HTTP/1.1;Host: OWN", "", 404),
        ("GET /../table.csv HTTP/1.1;Host: OWN", "", 404),
        ("GET /app.js HTTP/1.1;Host: OWN", "", 200),
        ("GET /../page/app.js HTTP/1.1;Host: OWN", "", 404),
        ("GET /jsconfig.json HTTP/1.1;Host: OWN", "", 404),
        ("GET /api/games HTTP/1.1;Host: OWN", "", 405),
        ("POST /api/begin HTTP/1.1;Host: OWN;Content-Length: 999999999", "", 413),
        ("POST /api/begin HTTP/1.1;Host: OWN;Transfer-Encoding: chunked", &chunks, 413),
        (&format!("GET / HTTP/1.1;Host: OWN;Cookie: {}", "x".repeat(70_000)), "", 431),
        ("POST /api/begin HTTP/1.1;Host: OWN;Content-Length: 1", "{", 400),
    ] {
        assert_eq!(server.send(head, body).0, status, "{head:.80}");
    }
    desk.refuses(&format!("serve --port {}", &server.address[10..]), 1, "give another --port");
}

#[test]
fn a_request_names_no_agent_and_no_search_is_endless() {
    let desk = Desk::new();
    let server = Server::start(&desk, "--game loa --agent alphabeta:depth=100");
    for spec in ["uci:cmd=touch made", "net:model=file"] {
        let seats = json!({ "side": 1, "opponent": spec });
        let begun = server.ask("begin", json!({ "game": "awale", "seats": seats })).1;
        let record = format!("[Variant \"Oware\"]\n[Person \"North\"]\n[Level \"{spec}\"]\n\n*");
        let opened = server.ask("step", json!({ "record": record })).1;
        for scene in [begun, opened] {
            assert_eq!(scene["note"], format!("{spec} cannot play here, so the opponent is easy"));
        }
        let replied = server.ask("step", json!({ "record": record, "change": "reply" })).1;
        assert!(replied["opponent"] == "easy" && replied["ply"] == 1, "{replied}");
    }
    assert!(!desk.path("made").exists());
    for ((status, answer), cause) in [
        (server.ask("begin", json!({ "game": "awale", "agent": "random" })), "unknown field"),
        (server.change("awale", "F F", &json!("easy"), "reply"), "not legal"),
        (server.change("awale", "", &Value::Null, "reply"), "no opponent"),
        (server.change("tictactoe", "14253", &json!("easy"), "reply"), "the game is over"),
    ] {
        assert!(status == 400 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    let offered = server.ask("games", json!({})).1;
    for opponent in ["levels", "agents"].iter().flat_map(|key| offered[key].as_array().unwrap()) {
        assert_eq!(server.change("loa", "", opponent, "reply").1["view"]["to_move"], 1, "{opponent}");
    }
}

#[test]
fn the_advised_move_is_the_one_that_is_proved_to_win() {
    let server = Server::start(&Desk::new(), "");
    for reply in ["b", "h", "i", "n"] {
        let (_, weighing) = server.change("hawalees", &format!("L {reply}"), &Value::Null, "weigh");
        assert_eq!(weighing["moves"][0]["proved"], "win", "after L {reply}: {weighing}");
    }
}

#[test]
fn a_move_that_the_referee_chose_is_nobodys_fault() {
    let server = Server::start(&Desk::new(), "");
    for (opening, fault) in [(0, json!("blunder")), (2, Value::Null)] {
        let record = format!("[Variant \"Tic-tac-toe\"]\n[OpeningPlies \"{opening}\"]\n\n1. 1 2 *");
        let (_, judged) = server.ask("step", json!({ "record": record, "ply": 1, "change": "judge" }));
        assert!(judged["move"] == "2" && judged["fault"] == fault, "{judged}");
    }
}

#[test]
fn an_annotation_is_read_as_a_judgement_and_a_persons_words_are_not() {
    let server = Server::start(&Desk::new(), "");
    let record = "1. 5 { Makool: +0.5 is its guess } 2 { mine Makool: blunder, -1.00; 1 gives +0.00 too } ( 1... 1 ) \
                  2. 1 { Makool: +0.90; 3 gives +1.00 } ( 2. 3 ) 2... 9 { Makool: -1.00 }";
    let (_, scene) = server.ask("step", json!({ "record": record }));
    let each =
        |key: &str| Value::from_iter(scene["line"].as_array().unwrap().iter().map(|ply| ply[key].clone()));
    assert_eq!(each("comments"), json!([["Makool: +0.5 is its guess"], ["mine too"], [], []]));
    assert_eq!(each("variations"), json!([[], [], ["2. 3"], []]));
    assert_eq!(
        each("judgement"),
        json!([
            null,
            { "value": 1.0, "best": "1", "best_value": 0.0, "fault": "blunder" },
            { "value": 0.9_f32, "best": "3", "best_value": 1.0, "fault": null },
            { "value": 1.0, "best": "9", "best_value": 1.0, "fault": null },
        ])
    );
}
