<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.orderflow</groupId><artifactId>orderflow</artifactId><version>0.1.0</version></parent>

  <artifactId>webhook-worker</artifactId>
  <description>Posts the events of orders to the owner's endpoints</description>

  <dependencies>
    <dependency><groupId>dev.orderflow</groupId><artifactId>shop</artifactId></dependency>
    <dependency><groupId>com.standardwebhooks</groupId><artifactId>standardwebhooks</artifactId></dependency>
    <dependency><groupId>dev.orderflow</groupId><artifactId>testkit</artifactId></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin><groupId>io.quarkus</groupId><artifactId>quarkus-maven-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
