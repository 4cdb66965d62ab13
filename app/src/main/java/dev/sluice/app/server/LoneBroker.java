package dev.sluice.app.server;

import java.io.IOException;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import kafka.server.ControllerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.errors.BrokerIdNotRegisteredException;
import org.apache.kafka.common.errors.NotControllerException;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.controller.ControllerRequestContext;

/// Starts a Kafka node that is its cluster's only broker and controller.
///
/// By itself a broker starts as the leader that it was before a crash, and takes up the transactions that were being
/// committed. Then the controller ends its old session, and for a moment no partition has a leader. Kafka 4.4 takes
/// such a partition for a deleted one and skips its commit marker, which blocks its readers for good. So the controller
/// starts first here, and forgets the old broker. That also saves waiting for its session to end.
public final class LoneBroker {
    private static final Duration LOOK_AGAIN = Duration.ofMillis(10);

    private LoneBroker() {}

    /// Runs one as a process of its own, from a file of properties.
    public static void main(String[] arguments) throws IOException {
        start(Utils.loadProps(arguments[0])).awaitShutdown();
    }

    static KafkaRaftServer start(Properties properties) {
        KafkaConfig config = KafkaConfig.fromProps(properties, false);
        KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
        ControllerServer controller = controllerOf(server);
        controller.startup();
        while (!unregister(controller, config.nodeId())
                || controller.metadataCache().currentImage().cluster().broker(config.nodeId()) != null) {
            LockSupport.parkNanos(LOOK_AGAIN.toNanos());
        }
        server.startup();
        return server;
    }

    /// False while the controller has not elected itself yet.
    private static boolean unregister(ControllerServer server, int broker) {
        ControllerRequestContext own =
                new ControllerRequestContext(new RequestHeaderData(), KafkaPrincipal.ANONYMOUS, OptionalLong.empty());
        try {
            server.controller().unregisterBroker(own, broker).join();
            return true;
        } catch (CompletionException e) {
            return switch (e.getCause()) {
                case BrokerIdNotRegisteredException _ -> true;
                case NotControllerException _ -> false;
                case null, default -> throw e;
            };
        }
    }

    private static ControllerServer controllerOf(KafkaRaftServer server) {
        try {
            Field controller = KafkaRaftServer.class.getDeclaredField("controller");
            controller.setAccessible(true);
            return (ControllerServer) ((scala.Option<?>) controller.get(server)).get();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This is not the Kafka that Sluice was built with", e);
        }
    }
}
