package dev.sluice.app;

import picocli.AutoComplete;
import picocli.CommandLine;

/// `sluice completion`.
@CommandLine.Command(
        name = "completion",
        description = "Prints the script that makes bash and zsh complete commands, options and paths.",
        footer = {"", "Example, for ~/.bashrc or ~/.zshrc:", "  source <(sluice completion)"})
final class CompletionCommand extends AutoComplete.GenerateCompletion {}
