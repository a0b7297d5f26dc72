<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.orderflow</groupId><artifactId>orderflow</artifactId><version>0.1.0</version></parent>

  <artifactId>distribution</artifactId>
  <description>An archive that runs with only a JRE and Redis. -Dassembly.skipAssembly leaves it out.</description>

  <properties>
    <assembly.skipAssembly>false</assembly.skipAssembly>
  </properties>

  <!-- These only make a parallel build wait for what is packed. -->
  <dependencies>
    <dependency><groupId>dev.orderflow</groupId><artifactId>cli</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>order-api</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>inventory-worker</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>payment-worker</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>email-worker</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>webhook-worker</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>java</goal></goals>
            <configuration>
              <mainClass>dev.orderflow.distribution.Archive</mainClass>
              <arguments>
                <argument>${maven.multiModuleProjectDirectory}</argument>
                <argument>${project.build.directory}/orderflow-${project.version}.zip</argument>
              </arguments>
              <skip>${assembly.skipAssembly}</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
