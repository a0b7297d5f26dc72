<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.orderflow</groupId><artifactId>orderflow</artifactId><version>0.1.0</version><relativePath>../../pom.xml</relativePath></parent>

  <artifactId>streams-connector</artifactId>
  <description>A Quarkus Messaging connector for Redis Streams</description>

  <dependencies>
    <dependency><groupId>dev.orderflow</groupId><artifactId>streams</artifactId></dependency>
    <dependency><groupId>io.quarkus</groupId><artifactId>quarkus-messaging</artifactId></dependency>
    <dependency><groupId>io.quarkus</groupId><artifactId>quarkus-redis-client</artifactId></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>testkit</artifactId></dependency>
    <dependency><groupId>io.quarkus</groupId><artifactId>quarkus-junit</artifactId><scope>test</scope></dependency>
    <dependency><groupId>io.quarkus</groupId><artifactId>quarkus-micrometer-registry-prometheus</artifactId><scope>test</scope></dependency>
    <dependency><groupId>io.quarkus</groupId><artifactId>quarkus-opentelemetry</artifactId><scope>test</scope></dependency>
    <dependency><groupId>io.quarkus</groupId><artifactId>quarkus-smallrye-health</artifactId><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <java.util.logging.manager>org.jboss.logmanager.LogManager</java.util.logging.manager>
          </systemPropertyVariables>
        </configuration>
      </plugin>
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
