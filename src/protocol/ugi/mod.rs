//! UGI, the protocol for any game, and the similar UCI and USI, as engine and as client.

mod client;
mod dialect;
mod go;
mod info;
mod options;
mod position;
mod server;
mod thinking;

pub use client::UgiClient;
pub use dialect::Dialect;
pub(super) use server::serve;
