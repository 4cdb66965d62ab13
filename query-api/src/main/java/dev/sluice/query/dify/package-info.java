/// Sluice as an external knowledge base of Dify.
@NullMarked
package dev.sluice.query.dify;

import org.jspecify.annotations.NullMarked;
