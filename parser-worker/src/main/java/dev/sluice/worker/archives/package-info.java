/// Unpacks archives and mailboxes under one budget.
///
/// [Unpacker] is the way in. [Format] tells the kind of a file and opens it as a [Container], which lists one level.
/// [Walk] goes through all levels: [Labels] names each entry, a [Meter] charges its bytes to the [Budget], and a
/// [Sorter] sends them to the [Pack], to a file of their own if they are another archive, or nowhere.
@NullMarked
package dev.sluice.worker.archives;

import org.jspecify.annotations.NullMarked;
