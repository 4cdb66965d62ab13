/// Who is calling: keys, users and their tokens, and the tenants and knowledge bases that they may enter.
@NullMarked
package dev.sluice.gateway.access;

import org.jspecify.annotations.NullMarked;
