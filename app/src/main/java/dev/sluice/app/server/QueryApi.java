package dev.sluice.app.server;

import dev.sluice.core.Problem;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.Security;
import dev.sluice.gateway.limits.TokenBudget;
import dev.sluice.models.Embedder;
import dev.sluice.models.remote.ModelServices;
import dev.sluice.query.QueryRoutes;
import dev.sluice.query.answer.Answerer;
import dev.sluice.query.answer.Finder;
import dev.sluice.query.desk.Desk;
import dev.sluice.query.desk.DeskRoutes;
import dev.sluice.query.desk.MeteredLlm;
import dev.sluice.query.dify.DifyRoutes;
import dev.sluice.query.documents.DocumentRoutes;
import dev.sluice.query.documents.InventoryRoutes;
import dev.sluice.query.documents.LightRagRoutes;
import dev.sluice.query.documents.OverviewRoutes;
import dev.sluice.query.documents.TrackRoutes;
import dev.sluice.query.documents.Tracks;
import dev.sluice.query.graph.GraphRoutes;
import dev.sluice.query.mcp.McpRoutes;
import dev.sluice.query.mcp.Tools;
import dev.sluice.query.ollama.OllamaRoutes;
import dev.sluice.query.openai.OpenAiRoutes;
import dev.sluice.query.retrieval.Retriever;
import dev.sluice.store.Store;
import dev.sluice.store.graph.Graphs;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Wires the routes that read.
final class QueryApi {
    private QueryApi() {}

    /// The status of uploads and the documents, which a client that uploads needs too.
    static List<Route> documents(
            Settings settings, Store store, ModelServices models, Security security, InstantSource clock) {
        Tracks tracks = new Tracks(store, security.trackIds(), settings, clock);
        Supplier<List<Problem>> holdups =
                () -> settings.get(Keys.LLM_EXTRACTS) && security.budget().isSpent()
                        ? List.of(TokenBudget.SPENT)
                        : models.holdups();

        // Literal paths come before /documents/{doc_id}, which would match them too.
        return Stream.of(
                        new LightRagRoutes(store, tracks).routes(),
                        new TrackRoutes(store, tracks, settings, holdups).routes(),
                        new OverviewRoutes(store, settings, holdups).routes(),
                        new InventoryRoutes(store, settings).routes(),
                        new DocumentRoutes(store).routes())
                .flatMap(List::stream)
                .toList();
    }

    static List<Route> questions(
            Settings settings,
            Store store,
            Embedder embedder,
            ModelServices models,
            Security security,
            Tools.Handler addText,
            InstantSource clock) {
        TokenBudget budget = security.budget();
        Finder finder = new Finder(new Retriever(store, embedder), models.reranker());
        Desk desk = new Desk(
                store,
                finder,
                visitors -> new Answerer(
                        finder, embedder, models.llm().map(llm -> new MeteredLlm(llm, budget, visitors)), settings),
                security.visitors(),
                security.caches());
        return Stream.of(
                        new GraphRoutes(new Graphs(store)).routes(),
                        new QueryRoutes(desk).routes(),
                        new DeskRoutes(desk).routes(),
                        new OllamaRoutes(desk, clock).routes(),
                        new OpenAiRoutes(desk, security.registry(), clock).routes(),
                        new DifyRoutes(desk, store, security.caches()).routes(),
                        new McpRoutes(new Tools(desk, store, security.registry(), addText)).routes())
                .flatMap(List::stream)
                .toList();
    }
}
