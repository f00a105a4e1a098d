//! The trainers, the solver and the classifier, against formulas and other programs' results.

#[cfg(feature = "burn")]
mod autodiff;
mod common;
mod kronecker;
mod network;
mod nist;
mod online;
mod precision;
mod reference;
