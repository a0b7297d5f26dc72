<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.orderflow</groupId><artifactId>orderflow</artifactId><version>0.1.0</version><relativePath>../../pom.xml</relativePath></parent>

  <artifactId>launcher</artifactId>
  <description>./orderflow up, backup and restore: a shop on one machine</description>

  <dependencies>
    <dependency><groupId>redis.clients</groupId><artifactId>jedis</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <dependency><groupId>com.github.davidmoten</groupId><artifactId>subethasmtp</artifactId></dependency>
    <dependency><groupId>jakarta.mail</groupId><artifactId>jakarta.mail-api</artifactId></dependency>
    <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><scope>runtime</scope><optional>true</optional></dependency>
  </dependencies>

  <build>
    <finalName>orderflow-launcher</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.orderflow.launcher.up.Launcher</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin><artifactId>maven-dependency-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
