/// What `sluice up` runs. [dev.sluice.app.server.Server] wires the roles together.
@NullMarked
package dev.sluice.app.server;

import org.jspecify.annotations.NullMarked;
