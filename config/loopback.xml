<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS profile that keeps a cabinet on this machine. Every node uses it unless
     FASTRTPS_DEFAULT_PROFILES_FILE or FASTDDS_DEFAULT_PROFILES_FILE names another.
     It must stay valid for both Fast DDS 2 (Jazzy) and Fast DDS 3 (Kilted). -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>loopback_udp</transport_id>
      <type>UDPv4</type>
      <interfaceWhiteList>
        <address>127.0.0.1</address>
      </interfaceWhiteList>
      <!-- How many ROS processes in one domain can find each other. -->
      <maxInitialPeersRange>64</maxInitialPeersRange>
    </transport_descriptor>
  </transport_descriptors>

  <participant profile_name="duocade" is_default_profile="true">
    <rtps>
      <!-- The built-in transports listen on every interface. Their shared memory also leaves
           files behind a killed node, and carries nothing between root and other users. -->
      <useBuiltinTransports>false</useBuiltinTransports>
      <userTransports>
        <transport_id>loopback_udp</transport_id>
      </userTransports>
      <builtin>
        <!-- Naming a unicast address for each of these turns multicast off. -->
        <metatrafficUnicastLocatorList>
          <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
        </metatrafficUnicastLocatorList>
        <initialPeersList>
          <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
        </initialPeersList>
        <discovery_config>
          <!-- Four announcements a second let a new node join in a fraction of one. -->
          <leaseAnnouncement><sec>0</sec><nanosec>250000000</nanosec></leaseAnnouncement>
        </discovery_config>
      </builtin>
    </rtps>
  </participant>
</profiles>
