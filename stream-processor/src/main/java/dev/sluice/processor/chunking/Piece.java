package dev.sluice.processor.chunking;

/// Text that stays together.
///
/// @param gap what lies before it
/// @param joint the white space that joins it to the piece before, when they share a chunk
record Piece(Gap gap, String joint, String text, int weight) {}
