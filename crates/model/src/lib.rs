//! Data sets, models and summaries, and their files
