/// Keeps a knowledge base in step with files on this machine. What to send is judged from what the server holds, so
/// nothing is remembered here.
@NullMarked
package dev.sluice.app.client.sync;

import org.jspecify.annotations.NullMarked;
