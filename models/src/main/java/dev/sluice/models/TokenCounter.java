package dev.sluice.models;

/// Measures text as the built-in embedding model reads it. Thread-safe.
public interface TokenCounter {
    /// The most tokens of text that the model reads at once, beside its own start and end marks.
    int window();

    /// The tokens in the text. Texts joined by white space have the sum of their counts.
    int count(CharSequence text);
}
