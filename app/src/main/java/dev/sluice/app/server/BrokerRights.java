package dev.sluice.app.server;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.server.authorizer.AclCreateResult;
import org.apache.kafka.server.authorizer.AclDeleteResult;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.apache.kafka.server.authorizer.Authorizer;
import org.apache.kafka.server.authorizer.AuthorizerServerInfo;

/// Who may do what on the embedded broker. The rules are fixed, so none has to be written or loaded at the start, and
/// Sluice's own requests cost one comparison.
public final class BrokerRights implements Authorizer {
    /// Sluice itself, which may do anything.
    static final String OWNER = "sluice";

    /// Other programs. They write the inbox and read the events, in groups and transactions of their own.
    static final String GUEST = "operator";

    static final String PREFIX_CONFIG = "sluice.prefix";

    private Kafka names = new Kafka(Map.of(), "");

    @Override
    public void configure(Map<String, ?> config) {
        names = new Kafka(Map.of(), (String) requireNonNull(config.get(PREFIX_CONFIG)));
    }

    @Override
    public List<AuthorizationResult> authorize(AuthorizableRequestContext request, List<Action> actions) {
        String user = request.principal().getName();
        if (user.equals(OWNER)) {
            return Collections.nCopies(actions.size(), AuthorizationResult.ALLOWED);
        }
        return actions.stream()
                .map(action -> user.equals(GUEST) && guestMay(action)
                        ? AuthorizationResult.ALLOWED
                        : AuthorizationResult.DENIED)
                .toList();
    }

    @Override
    public Map<Endpoint, ? extends CompletionStage<Void>> start(AuthorizerServerInfo server) {
        return server.endpoints().stream()
                .collect(Collectors.toMap(endpoint -> endpoint, _ -> CompletableFuture.allOf()));
    }

    @Override
    public List<? extends CompletionStage<AclCreateResult>> createAcls(
            AuthorizableRequestContext request, List<AclBinding> bindings) {
        throw fixed();
    }

    @Override
    public List<? extends CompletionStage<AclDeleteResult>> deleteAcls(
            AuthorizableRequestContext request, List<AclBindingFilter> filters) {
        throw fixed();
    }

    @Override
    public Iterable<AclBinding> acls(AclBindingFilter filter) {
        return List.of();
    }

    @Override
    public void close() {}

    private boolean guestMay(Action action) {
        String name = action.resourcePattern().name();
        AclOperation operation = action.operation();
        return switch (action.resourcePattern().resourceType()) {
            case TOPIC ->
                (name.equals(names.name(Topic.INBOX)) && isOrDescribes(AclOperation.WRITE, operation))
                        || (name.equals(names.name(Topic.EVENTS)) && isOrDescribes(AclOperation.READ, operation));
            case GROUP ->
                isTheirs(name) && (isOrDescribes(AclOperation.READ, operation) || operation == AclOperation.DELETE);
            case TRANSACTIONAL_ID -> isTheirs(name) && isOrDescribes(AclOperation.WRITE, operation);
            case CLUSTER -> operation == AclOperation.IDEMPOTENT_WRITE;
            default -> false;
        };
    }

    private boolean isTheirs(String name) {
        return !name.startsWith(names.prefixed(""));
    }

    private static boolean isOrDescribes(AclOperation allowed, AclOperation asked) {
        return asked == allowed || asked == AclOperation.DESCRIBE;
    }

    private static InvalidRequestException fixed() {
        return new InvalidRequestException("The embedded broker's rights are fixed.");
    }
}
