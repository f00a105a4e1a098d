//! The tests of agents, provers and matches. They are one binary, since each binary compiles every agent for
//! every game that it uses.

mod agents;
mod common;
mod data_sets;
mod effort;
mod endgames;
mod inference;
mod proofs;
mod statistics;
mod tictactoe;
mod time;
mod turns;
mod uci;
