//! Whole games on the other boards.

/// Joel Feinstein's perfect game of 1993, which White wins 20-16.
pub const PERFECT_6X6: &str = "c2b4c5d2e4e3d1c1b1d5d6f4b3b2f3f2e2b6a4c6a6a2b5a5e6e5a3a1f5f6e1f1";
/// Black wins 78-22, with one pass.
pub const WHOLE_10X10: &str = "f7g7g6e7g8h5d4f4d5e8g4e4i6h8d7h4e9c3f8d9d8c6h6d6h3f9c7j6i8h2c8b8a8a9c5j8d10b6b7c9f3d3i5j4d2c2e3f2e10a7g2e2b5b4c4b3d1c10i9i10a3h7j5h9g1a4g3f10g9h1g10b9j7j9b10a2c1b1j3f1i1b2j10i3h10i7g5e1a10i4a5a6a1i2j2j1";
