/// The routes that read. [dev.sluice.query.QueryRoutes] answers questions from what `retrieval` finds and `answer`
/// quotes; `documents` has the listings and the status of uploads.
@NullMarked
package dev.sluice.query;

import org.jspecify.annotations.NullMarked;
