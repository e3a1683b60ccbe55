<?xml version='1.0' encoding='utf-8'?>
<gameSystem id="fenland" name="Fenland Raiders (sample)" revision="1" battleScribeVersion="2.03" xmlns="http://www.battlescribe.net/schema/gameSystemSchema">
  <costTypes>
    <costType id="pts" name="pts" defaultCostLimit="300" />
    <costType id="favor" name="Favor" defaultCostLimit="2" />
  </costTypes>
  <profileTypes>
    <profileType id="figure" name="Figure">
      <characteristicTypes>
        <characteristicType id="move" name="Move" />
        <characteristicType id="fight" name="Fight" />
        <characteristicType id="guard" name="Guard" />
        <characteristicType id="wounds" name="Wounds" />
      </characteristicTypes>
    </profileType>
    <profileType id="weapon" name="Weapon">
      <characteristicTypes>
        <characteristicType id="range" name="Range" />
        <characteristicType id="harm" name="Harm" />
      </characteristicTypes>
    </profileType>
  </profileTypes>
  <categoryEntries>
    <categoryEntry id="setup" name="Setup" />
    <categoryEntry id="leaders" name="Leaders" />
    <categoryEntry id="troops" name="Troops" />
    <categoryEntry id="beasts" name="Beasts" />
  </categoryEntries>
  <forceEntries>
    <forceEntry id="party" name="Raiding Party">
      <categoryLinks>
        <categoryLink id="party-setup" targetId="setup" primary="false" />
        <categoryLink id="party-leaders" targetId="leaders">
          <constraints>
            <constraint id="party-leaders-min" type="min" value="1" field="selections" scope="parent" shared="true" />
            <constraint id="party-leaders-max" type="max" value="1" field="selections" scope="parent" shared="true" />
          </constraints>
        </categoryLink>
        <categoryLink id="party-troops" targetId="troops">
          <constraints>
            <constraint id="party-troops-min" type="min" value="1" field="selections" scope="parent" shared="true" />
          </constraints>
        </categoryLink>
        <categoryLink id="party-beasts" targetId="beasts">
          <constraints>
            <constraint id="party-beasts-max" type="max" value="2" field="selections" scope="parent" shared="true" />
          </constraints>
        </categoryLink>
      </categoryLinks>
      <forceEntries>
        <forceEntry id="scouts" name="Scouting Wing">
          <costs>
            <cost name="pts" typeId="pts" value="10" />
          </costs>
          <constraints>
            <constraint id="scouts-max" type="max" value="1" field="forces" scope="roster" shared="true" includeChildForces="true" />
          </constraints>
          <categoryLinks>
            <categoryLink id="scouts-troops" targetId="troops" primary="false" />
            <categoryLink id="scouts-beasts" targetId="beasts" primary="false" />
          </categoryLinks>
        </forceEntry>
      </forceEntries>
    </forceEntry>
  </forceEntries>
  <selectionEntries>
    <selectionEntry id="season" name="Season" type="upgrade">
      <constraints>
        <constraint id="season-min" type="min" value="1" field="selections" scope="roster" shared="true" />
        <constraint id="season-max" type="max" value="1" field="selections" scope="roster" shared="true" />
      </constraints>
      <categoryLinks>
        <categoryLink id="season-setup" targetId="setup" primary="true" />
      </categoryLinks>
      <selectionEntryGroups>
        <selectionEntryGroup id="seasons" name="Season" defaultSelectionEntryId="mist">
          <constraints>
            <constraint id="seasons-min" type="min" value="1" field="selections" scope="parent" shared="true" />
            <constraint id="seasons-max" type="max" value="1" field="selections" scope="parent" shared="true" />
          </constraints>
          <selectionEntries>
            <selectionEntry id="mist" name="Mist" type="upgrade">
              <rules>
                <rule id="mist-rule" name="Mist">
                  <description>Nobody sees further than 12".</description>
                </rule>
              </rules>
            </selectionEntry>
            <selectionEntry id="frost" name="Frost" type="upgrade">
              <rules>
                <rule id="frost-rule" name="Frost">
                  <description>Water counts as open ground.</description>
                </rule>
              </rules>
            </selectionEntry>
          </selectionEntries>
        </selectionEntryGroup>
      </selectionEntryGroups>
    </selectionEntry>
  </selectionEntries>
  <sharedSelectionEntries>
    <selectionEntry id="spear" name="Spear" type="upgrade">
      <costs>
        <cost name="pts" typeId="pts" value="0" />
      </costs>
      <profiles>
        <profile id="spear-profile" name="Spear" typeId="weapon" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">1"</characteristic>
            <characteristic name="Harm" typeId="harm">1</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
    <selectionEntry id="bow" name="Bow" type="upgrade">
      <costs>
        <cost name="pts" typeId="pts" value="2" />
      </costs>
      <profiles>
        <profile id="bow-profile" name="Bow" typeId="weapon" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">18"</characteristic>
            <characteristic name="Harm" typeId="harm">1</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
    <selectionEntry id="axe" name="Axe" type="upgrade">
      <costs>
        <cost name="pts" typeId="pts" value="5" />
      </costs>
      <profiles>
        <profile id="axe-profile" name="Axe" typeId="weapon" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">1"</characteristic>
            <characteristic name="Harm" typeId="harm">2</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
    <selectionEntry id="net" name="Net" type="upgrade">
      <costs>
        <cost name="pts" typeId="pts" value="3" />
      </costs>
      <profiles>
        <profile id="net-profile" name="Net" typeId="weapon" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">6"</characteristic>
            <characteristic name="Harm" typeId="harm">0</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
  </sharedSelectionEntries>
  <sharedRules>
    <rule id="wader" name="Wader">
      <description>It moves through water at its full speed.</description>
    </rule>
  </sharedRules>
</gameSystem>
