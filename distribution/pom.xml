<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.orderflow</groupId><artifactId>orderflow</artifactId><version>0.1.0</version></parent>

  <artifactId>distribution</artifactId>
  <description>An archive that runs with only a JRE and Redis. -Dassembly.skipAssembly leaves it out.</description>

  <properties>
    <assembly.skipAssembly>false</assembly.skipAssembly>
  </properties>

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
