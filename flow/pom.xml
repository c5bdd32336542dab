<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>meanfield</groupId>
    <artifactId>meanfield-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>meanfield-flow</artifactId>
  <description>Flow matching: exact fields, their Lipschitz constants, training, sampling and the W1 distance.</description>

  <dependencies>
    <dependency>
      <groupId>meanfield</groupId>
      <artifactId>meanfield-propagator</artifactId>
    </dependency>
  </dependencies>
</project>
