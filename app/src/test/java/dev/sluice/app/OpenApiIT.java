package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sluice.app.Operations.Operation;
import dev.sluice.core.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@ExtendWith(SharedServer.class)
class OpenApiIT {
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    @Test
    void theDescriptionHasExactlyTheRoutesThatAreNotInternal(Api api) {
        assertThat(Operations.described(api))
                .extracting(Operation::name)
                .containsExactlyInAnyOrderElementsOf(Operations.served(api).keySet().stream()
                        .filter(name -> !name.contains(" /internal/"))
                        .toList());
    }

    @Test
    void everyRouteSucceedsWithItsExampleAndAnswersAsDescribed(Api shared) {
        JsonNode root = shared.get("/openapi.json").json();
        Api api = shared.inNewTenant();
        Map<String, String> values = new HashMap<>(Map.of(
                "entity_name",
                "Oslo",
                "label",
                "Zorbix",
                "q",
                "zorb",
                "source_id",
                "Ada Quill",
                "target_id",
                "Zorbix",
                "kb",
                "manuals",
                "name",
                "analyst",
                "tenant",
                "acme",
                "part",
                "redoc.js"));
        values.putAll(Map.of("folder", "lib", "file", "d3.js"));
        prepare(api, values);
        // Whatever creates comes before whatever needs it, and what deletes comes last.
        List<Operation> operations = new ArrayList<>(Operations.described(api));
        operations.sort(Comparator.comparing(operation -> operation.method().equals("DELETE")));
        for (Operation operation : operations) {
            Api.Reply reply = api.send(operation.request(api, values));
            JsonNode described = operation.description().path("responses").path(Integer.toString(reply.status()));
            assertThat(described.isObject())
                    .as("%s answered %s %s", operation.name(), reply.status(), reply.text())
                    .isTrue();
            check(root, operation, described, reply);

            if (operation.name().equals("POST /admin/keys")) {
                values.put("id", reply.json().path("id").asString());
            } else if (operation
                    .name()
                    .matches("DELETE /(doc|graph|uploads).*|POST /(admin/drop|graph/entities/merge)")) {
                prepare(api, values);
            }
        }
    }

    @Test
    void everyRouteThatNeedsACredentialRefusesAsDescribed(Api api) {
        JsonNode root = api.get("/openapi.json").json();
        Api stranger = api.as("wrong");
        for (Operation operation : Operations.described(api)) {
            if (!operation.description().has("security")) {
                Api.Reply reply = api.send(operation.request(stranger, Map.of()));
                assertThat(reply.status()).as(operation.name()).isEqualTo(Operations.unauthorized(operation.name()));
                check(root, operation, operation.description().at("/responses/default"), reply);
            }
        }
    }

    private static void prepare(Api api, Map<String, String> values) {
        api.delete("/documents");
        Api.Reply upload =
                api.text("story.txt", "Ada Quill founded Zorbix in Oslo. The ferry of Bo Lind sails to Turku.");
        api.finish(upload);
        values.put("doc_id", upload.json().path("doc_id").asString());
        values.put("track_id", upload.track());
    }

    private static void check(JsonNode root, Operation operation, JsonNode described, Api.Reply reply) {
        JsonNode content = (described.has("$ref")
                        ? root.at(described.path("$ref").asString().substring(1))
                        : described)
                .path("content");
        if (content.isMissingNode()) {
            return;
        }
        String type = reply.header("Content-Type").split(";")[0];
        assertThat(content.propertyNames()).as(operation.name()).contains(type);
        if (type.endsWith("json")) {
            ObjectNode schema =
                    content.path(type).path("schema").deepCopy().asObject().set("components", root.path("components"));
            assertThat(reply.text().lines())
                    .isNotEmpty()
                    .allSatisfy(line -> assertThat(SCHEMAS.getSchema(schema).validate(Json.MAPPER.readTree(line)))
                            .as(operation.name())
                            .isEmpty());
        }
    }
}
