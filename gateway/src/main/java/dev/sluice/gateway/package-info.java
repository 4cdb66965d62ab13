/// The HTTP server and its guards. A module offers [dev.sluice.gateway.Route]s, and [dev.sluice.gateway.Gateway] runs
/// each only after checking Host, Origin and credentials. A handler reaches the request only through
/// [dev.sluice.gateway.Exchange], which counts the body.
@NullMarked
package dev.sluice.gateway;

import org.jspecify.annotations.NullMarked;
