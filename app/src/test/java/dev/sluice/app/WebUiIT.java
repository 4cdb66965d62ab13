package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class WebUiIT {
    @Test
    void aNewcomerUploadsAsksEditsTheGraphAndDeletes(Api api, @TempDir Path files) throws Exception {
        Files.write(
                files.resolve("papers.zip"),
                Samples.zip(
                        "zorbix.txt",
                        "Ada Quill founded Zorbix in Oslo.",
                        "ada.txt",
                        "Ada Quill lives in Bergen.",
                        "valves.pdf",
                        Samples.pdf(
                                "This catalogue lists our fittings.",
                                "The Kelda valve withstands a pressure of 40 bar."),
                        "torn.pdf",
                        Samples.corruptPdf()));
        Files.write(
                files.resolve("many.zip"),
                Samples.zip(IntStream.range(0, 301)
                        .boxed()
                        .flatMap(n -> Stream.of(n + ".txt", "A line."))
                        .toArray()));

        Browser.run("journey", api, files.toString());
    }

    @Test
    void theReferencePagesWorkWithNoOutsideRequest(Api api) throws Exception {
        Browser.run("reference", api);
    }

    @Test
    void thePagesAreServedUnderAStrictPolicyAndSentOnlyWhenTheyChange(Api shared) {
        Api api = shared.as(null);
        Api.Reply page = api.get("/webui");
        Api.Reply script = api.get("/webui/shell/main.js");

        assertThat(api.get("/").header("Location")).isEqualTo("/webui");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'")
                .doesNotContain("unsafe", "*", "data:");
        assertThat(api.send(api.request("/webui/shell/main.js").header("If-None-Match", script.header("ETag")))
                        .status())
                .isEqualTo(304);
        assertThat(api.send(api.request("/webui").header("If-None-Match", script.header("ETag")))
                        .text())
                .isEqualTo(page.text());
        assertThat(api.get("/webui/shell/none.js").code()).isEqualTo("404 NOT_FOUND");
    }

    @Test
    void aSignInLinkHoldsNoKeyAndWorksOnce(Api api) {
        String link =
                api.post("/admin/sign-in-links", Map.of()).json().path("path").asString();
        Map<String, String> code = Map.of("code", link.substring("/webui#code=".length()));

        String token =
                api.as(null).post("/login", code).json().path("access_token").asString();

        assertThat(link + token).doesNotContain(api.key());
        assertThat(api.as(token).get("/me").json().path("kind").asString()).isEqualTo("operator");
        assertThat(api.as(null).post("/login", code).code()).isEqualTo("401 UNAUTHORIZED");
        assertThat(api.as(null).post("/login", Map.of("code", "")).code()).isEqualTo("401 UNAUTHORIZED");
    }

    @Test
    void theOverviewGroupsFailuresAndForgetsARejectionOnceTheArchiveGetsIn(Api api) {
        api.finish(api.file(
                "a.zip",
                Samples.zip("ok.txt", "Fine text.", "1.pdf", Samples.corruptPdf(), "2.pdf", Samples.corruptPdf())));
        api.finish(api.file("big.zip", Samples.zip("zeros.txt", new byte[9 << 20])));
        api.finish(api.file("hr.zip", Samples.zip("zeros.txt", new byte[9 << 20]), "allowed_groups", "hr"));

        JsonNode overview = api.withKey("read").get("/documents/overview").json();

        assertThat(overview.at("/stages/processed").asInt()).isOne();
        assertThat(overview.path("backlog").asInt()).isZero();
        assertThat(overview.at("/failures/0/count").asInt()).isEqualTo(2);
        assertThat(overview.path("failures").findValuesAsString("file_path"))
                .containsExactlyInAnyOrder("a.zip/1.pdf", "a.zip/2.pdf");
        assertThat(overview.path("rejected").findValuesAsString("file_path")).containsExactly("big.zip");
        assertThat(api.get("/documents?error_code=corrupt&search=2.PDF")
                        .json()
                        .path("total")
                        .asInt())
                .isOne();

        api.finish(api.file("big.zip", Samples.zip("small.txt", "A smaller file.")));

        assertThat(api.get("/documents/overview").json().path("rejected").findValuesAsString("file_path"))
                .containsExactly("hr.zip");
    }
}
