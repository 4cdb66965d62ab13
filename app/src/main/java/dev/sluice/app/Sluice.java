package dev.sluice.app;

import static java.util.Objects.requireNonNull;

import dev.sluice.app.client.AskCommand;
import dev.sluice.app.client.CommandFailure;
import dev.sluice.app.client.DeleteCommand;
import dev.sluice.app.client.DocsCommand;
import dev.sluice.app.client.ExportCommand;
import dev.sluice.app.client.ImportCommand;
import dev.sluice.app.client.IngestCommand;
import dev.sluice.app.client.KafkaConfigCommand;
import dev.sluice.app.client.KbCommand;
import dev.sluice.app.client.KeyCommand;
import dev.sluice.app.client.RetryCommand;
import dev.sluice.app.client.StatusCommand;
import dev.sluice.app.client.Terminal;
import dev.sluice.app.client.UserCommand;
import dev.sluice.app.server.StandardError;
import dev.sluice.core.SluiceException;
import dev.sluice.core.StartupException;
import dev.sluice.core.files.FolderScan;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Product;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/// The entry point.
@CommandLine.Command(
        name = "sluice",
        description = "Documents and archives in, cited answers out.",
        footer = {
            "",
            "Examples:",
            "  sluice up docs",
            "  sluice ask \"How large may an upload be?\"",
            "  sluice ingest --help"
        },
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Sluice.Version.class)
public final class Sluice {
    private static final List<Class<?>> COMMANDS = List.of(
            UpCommand.class,
            IngestCommand.class,
            AskCommand.class,
            StatusCommand.class,
            DocsCommand.class,
            DeleteCommand.class,
            RetryCommand.class,
            ExportCommand.class,
            ImportCommand.class,
            KeyCommand.class,
            UserCommand.class,
            KbCommand.class,
            KafkaConfigCommand.class,
            CompletionCommand.class);

    private Sluice() {}

    public static void main(String[] arguments) {
        StandardError.takeBack();
        CommandLine command = commandFor(arguments)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(Sluice::misused)
                .setExecutionExceptionHandler((failure, _, _) -> failed(failure));
        int exit = command.execute(arguments);
        if (exit == 0 && System.out.checkError()) {
            Terminal.fail("The output could not be written.");
            exit = 1;
        }
        System.exit(exit);
    }

    /// Reading every command's options takes a good part of the start, so only help and completion get them all.
    private static CommandLine commandFor(String[] arguments) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(type -> arguments.length > 0 && type != CompletionCommand.class)
                .filter(type -> requireNonNull(type.getAnnotation(CommandLine.Command.class))
                        .name()
                        .equals(arguments[0]))
                .toList();
        CommandLine command = new CommandLine(new Sluice());
        (named.isEmpty() ? COMMANDS : named).forEach(command::addSubcommand);
        return command;
    }

    /// The message repeats the arguments, which a shell may have filled with file names.
    private static int misused(ParameterException failure, String[] arguments) {
        Terminal.fail(String.valueOf(failure.getMessage()));
        CommandLine command = failure.getCommandLine();
        if (!UnmatchedArgumentException.printSuggestions(failure, command.getErr())) {
            command.usage(command.getErr());
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static int failed(Exception failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        if (cause instanceof StartupException || cause instanceof CommandFailure || cause instanceof SluiceException) {
            Terminal.fail(String.valueOf(cause.getMessage()));
        } else {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            System.err.print(Terminal.text(trace.toString()));
        }
        return 1;
    }

    /// The settings of `sluice.properties` in the working folder, and of the environment.
    public static Settings settings() {
        return Settings.load(Path.of(FolderScan.SETTINGS_FILE), System.getenv());
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"sluice " + Product.VERSION};
        }
    }
}
