<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.orderflow</groupId><artifactId>orderflow</artifactId><version>0.1.0</version><relativePath>../../pom.xml</relativePath></parent>

  <artifactId>streams</artifactId>
  <description>Consumer groups on Redis Streams: publish, read, commit, reclaim, retry, dead-letter, trim</description>

  <dependencies>
    <dependency><groupId>io.vertx</groupId><artifactId>vertx-redis-client</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.datatype</groupId><artifactId>jackson-datatype-jsr310</artifactId></dependency>
    <dependency><groupId>io.micrometer</groupId><artifactId>micrometer-core</artifactId></dependency>
    <dependency><groupId>io.opentelemetry</groupId><artifactId>opentelemetry-api</artifactId></dependency>
    <dependency><groupId>org.jboss.logging</groupId><artifactId>jboss-logging</artifactId></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>testkit</artifactId></dependency>
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin><artifactId>maven-source-plugin</artifactId></plugin>
      <plugin><artifactId>maven-javadoc-plugin</artifactId></plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <!-- The default execution would come before the two plugins above. -->
        <executions>
          <execution><id>default-install</id><phase>none</phase></execution>
          <execution><id>install-last</id><goals><goal>install</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
