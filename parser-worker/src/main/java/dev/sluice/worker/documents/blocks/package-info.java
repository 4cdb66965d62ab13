/// Makes the blocks that leave the worker: clean, of bounded size, and counted against `limits.text-size`.
@NullMarked
package dev.sluice.worker.documents.blocks;

import org.jspecify.annotations.NullMarked;
