<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.orderflow</groupId><artifactId>orderflow</artifactId><version>0.1.0</version><relativePath>../../pom.xml</relativePath></parent>

  <artifactId>system-tests</artifactId>
  <description>Tests of the packaged services as real processes</description>

  <dependencies>
    <dependency><groupId>dev.orderflow</groupId><artifactId>cli</artifactId><scope>test</scope></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>testkit</artifactId></dependency>
    <dependency><groupId>com.networknt</groupId><artifactId>json-schema-validator</artifactId><version>1.5.9</version><scope>test</scope></dependency>
    <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId></dependency>
    <dependency><groupId>io.opentelemetry.proto</groupId><artifactId>opentelemetry-proto</artifactId></dependency>
    <dependency><groupId>io.vertx</groupId><artifactId>vertx-core</artifactId><scope>test</scope></dependency>
    <dependency><groupId>io.fabric8</groupId><artifactId>kubernetes-client-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.seleniumhq.selenium</groupId><artifactId>selenium-chrome-driver</artifactId></dependency>
    <!-- Only for its copy of axe.min.js. -->
    <dependency>
      <groupId>com.deque.html.axe-core</groupId><artifactId>selenium</artifactId><version>4.11.1</version><scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>com.google.zxing</groupId><artifactId>core</artifactId><version>3.5.4</version><scope>test</scope></dependency>
    <!-- These only make a parallel build wait for what the tests run. -->
    <dependency><groupId>dev.orderflow</groupId><artifactId>distribution</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>streams-connector</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>checkout</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>thumbnails</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <!-- These tests mostly wait for other processes, so two classes run at a time. -->
        <configuration><forkCount>2</forkCount></configuration>
      </plugin>
    </plugins>
  </build>
</project>
