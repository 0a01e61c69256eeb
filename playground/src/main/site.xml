<?xml version="1.0" encoding="UTF-8"?>
<!-- The last steps of the site's build, which Maven runs. -->
<project default="release" xmlns:if="ant:if">
  <!-- xterm.js comes from npm, at the version in package-lock.json. -->
  <target name="terminal">
    <copy todir="${npm}">
      <fileset dir="." includes="package.json package-lock.json .npmrc"/>
    </copy>
    <condition property="npm.command" value="npm.cmd" else="npm">
      <os family="windows"/>
    </condition>
    <property environment="env"/>
    <available property="npm.found" file="${npm.command}" filepath="${env.PATH}${path.separator}${env.Path}"/>
    <exec if:set="npm.found" executable="${npm.command}" dir="${npm}" resultproperty="npm.status">
      <arg line="ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error"/>
    </exec>
    <condition property="terminal.missing">
      <not><equals arg1="${npm.status}" arg2="0"/></not>
    </condition>
    <copy todir="${site}/vendor/xterm">
      <fileset dir="${npm}" includes="**/xterm/LICENSE **/xterm.mjs **/xterm.css"/>
      <!-- Some hosts do not know .mjs for a script. -->
      <chainedmapper>
        <flattenmapper/>
        <filtermapper><replacestring from=".mjs" to=".js"/></filtermapper>
      </chainedmapper>
    </copy>
  </target>

  <target name="warning" depends="terminal" if="terminal.missing">
    <echo level="warning">npm is missing or failed, so the playground will have no terminal.</echo>
  </target>

  <!-- What service-worker.js keeps: a checksum of the files, and then their names. -->
  <target name="release" depends="warning">
    <fileset id="files" dir="${site}" excludes="release.txt"/>
    <checksum totalproperty="checksum" algorithm="SHA-256" todir="${npm}/checksums" forceoverwrite="true">
      <fileset refid="files"/>
    </checksum>
    <pathconvert refid="files" property="names" pathsep="&#10;" dirsep="/">
      <map from="${site}${file.separator}" to=""/>
    </pathconvert>
    <echo file="${site}/release.txt" message="${checksum}&#10;${names}"/>
  </target>
</project>
