package dev.sluice.app;

import dev.sluice.app.client.AskCommand;
import dev.sluice.app.client.CommandFailure;
import dev.sluice.app.client.IngestCommand;
import dev.sluice.app.client.KbCommand;
import dev.sluice.app.client.KeyCommand;
import dev.sluice.app.client.RetryCommand;
import dev.sluice.app.client.Terminal;
import dev.sluice.app.client.UserCommand;
import dev.sluice.core.StartupException;
import dev.sluice.core.files.FolderScan;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Product;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import picocli.CommandLine;
import picocli.CommandLine.ScopeType;

/// The entry point.
@CommandLine.Command(
        name = "sluice",
        description = "Documents and archives in, cited answers out.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Sluice.Version.class,
        subcommands = {
            UpCommand.class,
            IngestCommand.class,
            AskCommand.class,
            RetryCommand.class,
            KeyCommand.class,
            UserCommand.class,
            KbCommand.class
        })
public final class Sluice {
    private Sluice() {}

    public static void main(String[] arguments) {
        CommandLine command = new CommandLine(new Sluice())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, _) -> {
                    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
                    if (cause instanceof StartupException || cause instanceof CommandFailure) {
                        line.getErr().println("sluice: " + Terminal.line(String.valueOf(cause.getMessage())));
                        return 1;
                    }
                    throw failure;
                });
        System.exit(command.execute(arguments));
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
