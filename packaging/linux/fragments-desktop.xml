<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fragments-campaign">
    <comment>Fragments campaign</comment>
    <sub-class-of type="application/json"/>
    <icon name="fragments-desktop"/>
    <glob pattern="*.fragments"/>
  </mime-type>
</mime-info>
