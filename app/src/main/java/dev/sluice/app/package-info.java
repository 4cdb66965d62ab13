/// The `sluice` command. [dev.sluice.app.server] is what `sluice up` runs; [dev.sluice.app.client] holds the commands
/// that talk to a server.
@NullMarked
package dev.sluice.app;

import org.jspecify.annotations.NullMarked;
