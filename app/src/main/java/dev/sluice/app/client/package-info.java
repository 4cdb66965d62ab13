/// The commands that talk to a server over its HTTP API. They load none of the server, and so start at once.
@NullMarked
package dev.sluice.app.client;

import org.jspecify.annotations.NullMarked;
