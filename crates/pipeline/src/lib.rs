//! Makool's stages, from self-play to the report
