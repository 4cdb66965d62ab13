/// The routes that show documents and the progress of uploads.
@NullMarked
package dev.sluice.query.documents;

import org.jspecify.annotations.NullMarked;
