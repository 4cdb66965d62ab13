package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/// The operations that `/openapi.json` describes, each with a request made from its example.
final class Operations {
    record Operation(String method, String path, JsonNode description, JsonNode example) {
        String name() {
            return method + " " + path;
        }

        boolean takesExport() {
            return description.at("/requestBody/content").has("application/gzip");
        }

        boolean takesForm() {
            return description.at("/requestBody/content").has("multipart/form-data");
        }

        /// @param values for the parameters of the path, and those of the query that are required
        HttpRequest.Builder request(Api api, Map<String, String> values) {
            byte[] body = takesExport()
                    ? Samples.export()
                    : takesForm()
                            ? Api.form(Map.of("notes.txt", Samples.utf8("A note.")))
                            : description.has("requestBody") ? Samples.utf8(example.toString()) : new byte[0];
            return request(api, values, BodyPublishers.ofByteArray(body));
        }

        HttpRequest.Builder request(Api api, Map<String, String> values, HttpRequest.BodyPublisher body) {
            return api.request(target(values))
                    .header("Content-Type", takesForm() ? "multipart/form-data; boundary=b0undary" : "application/json")
                    .method(method, body);
        }

        String target(Map<String, String> values) {
            UnaryOperator<String> value = name ->
                    URLEncoder.encode(values.getOrDefault(name, "none"), UTF_8).replace("+", "%20");
            return Pattern.compile("\\{(\\w+)}").matcher(path).replaceAll(found -> value.apply(found.group(1)))
                    + description
                            .path("parameters")
                            .valueStream()
                            .filter(parameter ->
                                    parameter.path("in").asString("").equals("query")
                                            && parameter.path("required").asBoolean(false))
                            .map(parameter -> parameter.path("name").asString())
                            .map(name -> name + "=" + value.apply(name))
                            .collect(Collectors.joining("&", "?", ""));
        }
    }

    private Operations() {}

    /// The status with which a route refuses a credential. Dify prescribes its own.
    static int unauthorized(String name) {
        return name.equals("POST /retrieval") ? 403 : 401;
    }

    static List<Operation> described(Api api) {
        JsonNode root = api.get("/openapi.json").json();
        List<Operation> operations = new ArrayList<>();
        root.path("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, description) -> {
                    String schema = description
                            .at("/requestBody/content/application~1json/schema/$ref")
                            .asString("#/none");
                    operations.add(new Operation(
                            method.toUpperCase(Locale.ROOT),
                            path,
                            description,
                            root.at(schema.substring(1) + "/examples/0")));
                }));
        return operations;
    }

    /// What the server really serves: the access of each route, by its method and path.
    static Map<String, String> served(Api api) {
        return api.get("/internal/routes")
                .json()
                .path("routes")
                .valueStream()
                .collect(Collectors.toMap(
                        route -> route.path("method").asString() + " "
                                + route.path("path").asString(),
                        route -> route.path("access").asString()));
    }
}
