/// Sluice as an Ollama model, for clients such as Open WebUI.
@NullMarked
package dev.sluice.query.ollama;

import org.jspecify.annotations.NullMarked;
