//! First-order training on burn
