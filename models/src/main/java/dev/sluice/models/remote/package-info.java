/// Clients of model services. [dev.sluice.models.remote.ModelServices] builds those that the settings name. Each speaks
/// its protocol through an `Endpoint`, which has the timeouts, the retries and the last failure.
@NullMarked
package dev.sluice.models.remote;

import org.jspecify.annotations.NullMarked;
