<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sluice</groupId>
    <artifactId>sluice</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sluice-store</artifactId>
  <description>The store interface, with Lucene and OpenSearch behind it.</description>

  <properties>
    <opensearch.version>3.5.0</opensearch.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>sluice-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-core</artifactId>
      <version>${lucene.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-analysis-common</artifactId>
      <version>${lucene.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-analysis-icu</artifactId>
      <version>${lucene.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- A real OpenSearch for TestingOpenSearch, with only the modules that the store needs. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>opensearch</id>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <skip>${maven.test.skip}</skip>
              <artifactItems>
                <artifactItem>
                  <groupId>org.opensearch.distribution.integ-test-zip</groupId>
                  <artifactId>opensearch</artifactId>
                  <version>${opensearch.version}</version>
                  <type>zip</type>
                  <includes>*/lib/*.jar,*/agent/*,*/config/*,*/modules/transport-netty4/*,*/modules/lang-painless/*,*/modules/reindex/*,*/modules/transport-grpc/*</includes>
                  <fileMappers>
                    <org.codehaus.plexus.components.io.filemappers.RegExpFileMapper>
                      <pattern>^[^/]+/</pattern>
                      <replacement>./</replacement>
                    </org.codehaus.plexus.components.io.filemappers.RegExpFileMapper>
                  </fileMappers>
                  <outputDirectory>${project.build.directory}/opensearch</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>org.opensearch.plugin</groupId>
                  <artifactId>opensearch-knn</artifactId>
                  <version>${opensearch.version}.0</version>
                  <type>zip</type>
                  <outputDirectory>${project.build.directory}/opensearch/plugins/opensearch-knn</outputDirectory>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
