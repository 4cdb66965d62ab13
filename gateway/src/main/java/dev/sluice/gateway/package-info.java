/// The HTTP server and its guards. A module offers [dev.sluice.gateway.Route]s, and [dev.sluice.gateway.Gateway] runs
/// each only after [dev.sluice.gateway.Guards] has checked Host, Origin, credential, role and rate. A handler reaches
/// the request only through [dev.sluice.gateway.Exchange], which counts the body.
///
/// `access` knows who is calling, `limits` how much they may, and `audit` what they did.
@NullMarked
package dev.sluice.gateway;

import org.jspecify.annotations.NullMarked;
