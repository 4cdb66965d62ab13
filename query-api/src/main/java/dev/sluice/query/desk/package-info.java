/// Where every question is handed in, whichever door it came through: [dev.sluice.query.desk.Desk] applies the guards
/// that concern a question itself, and then has it answered.
@NullMarked
package dev.sluice.query.desk;

import org.jspecify.annotations.NullMarked;
