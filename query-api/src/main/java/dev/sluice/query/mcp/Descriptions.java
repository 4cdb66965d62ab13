package dev.sluice.query.mcp;

import static java.util.Objects.requireNonNull;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/// What agents are told of the server and its tools, from `tools.json`. There, an argument that several tools take is
/// named in place of its schema.
record Descriptions(String instructions, List<JsonNode> tools) {
    static final String SERVER_NAME = "sluice";
    /// The protocol names its fields in its own way.
    static final JsonMapper MAPPER = JsonMapper.shared();

    static Descriptions load() {
        JsonNode file = MAPPER.readTree(requireNonNull(Descriptions.class.getResourceAsStream("tools.json")));
        for (JsonNode tool : file.path("tools")) {
            ObjectNode arguments = tool.at("/inputSchema/properties").asObject();
            for (String name : List.copyOf(arguments.propertyNames())) {
                if (arguments.path(name).isString()) {
                    arguments.set(
                            name, file.path("shared").get(arguments.path(name).stringValue()));
                }
            }
        }
        return new Descriptions(
                file.path("instructions").stringValue(),
                file.path("tools").valueStream().toList());
    }

    <T> List<T> tools(Class<T> type) {
        return tools.stream().map(tool -> MAPPER.treeToValue(tool, type)).toList();
    }
}
