//! Agents, self-play and matches
