<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.checkem.Checkem</id>
  <name>Check 'em</name>
  <summary>Two-factor codes, and a cheer for great numbers</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Check 'em is a two-factor authenticator that pops up the moment one of your codes is a GET: a
      great number, such as 555555, 123456 or 314159. Click the popup to add it to your collection.
    </p>
    <ul>
      <li>Keeps accounts in your desktop's keyring, under a lock if you like, and backs them up</li>
      <li>Hides codes while your screen is shared</li>
      <li>Reads QR codes and the backups of other authenticators</li>
      <li>Lets you choose which numbers count, and add your own</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.checkem.Checkem.desktop</launchable>
  <provides>
    <binary>checkem-gtk</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="2027-01-03"/>
    <release version="2.0.0" date="2026-12-30"/>
  </releases>
</component>
