<!-- The peers run in this process, and their logs would bury the figures. -->
<configuration>
  <root level="OFF"/>
</configuration>
