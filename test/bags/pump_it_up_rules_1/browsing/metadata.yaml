rosbag2_bagfile_information:
  version: 9
  storage_identifier: mcap
  duration:
    nanoseconds: 11133333000
  starting_time:
    nanoseconds_since_epoch: 1798284970077079000
  message_count: 398
  topics_with_message_count:
  - topic_metadata:
      name: /game/journal
      type: duocade/msg/Journal
      serialization_format: cdr
      offered_qos_profiles:
      - history: keep_last
        depth: 320
        reliability: reliable
        durability: transient_local
        deadline:
          sec: 9223372036
          nsec: 854775807
        lifespan:
          sec: 9223372036
          nsec: 854775807
        liveliness: automatic
        liveliness_lease_duration:
          sec: 9223372036
          nsec: 854775807
        avoid_ros_namespace_conventions: false
      type_description_hash: RIHS01_c9d229a057cc5fa0624e298484c3ffe728c3230fa97788e43eec648157f630bf
    message_count: 122
  - topic_metadata:
      name: /input/buttons
      type: duocade/msg/Buttons
      serialization_format: cdr
      offered_qos_profiles:
      - history: keep_last
        depth: 256
        reliability: reliable
        durability: volatile
        deadline:
          sec: 9223372036
          nsec: 854775807
        lifespan:
          sec: 9223372036
          nsec: 854775807
        liveliness: automatic
        liveliness_lease_duration:
          sec: 9223372036
          nsec: 854775807
        avoid_ros_namespace_conventions: false
      type_description_hash: RIHS01_37e6c76a1e966bd5b45b425ae7b41ca3c8c22f832b6ecb9d1c220e59909e5e7c
    message_count: 162
  - topic_metadata:
      name: /input/axes
      type: duocade/msg/Axes
      serialization_format: cdr
      offered_qos_profiles:
      - history: keep_last
        depth: 256
        reliability: reliable
        durability: volatile
        deadline:
          sec: 9223372036
          nsec: 854775807
        lifespan:
          sec: 9223372036
          nsec: 854775807
        liveliness: automatic
        liveliness_lease_duration:
          sec: 9223372036
          nsec: 854775807
        avoid_ros_namespace_conventions: false
      type_description_hash: RIHS01_c104eb11492c575835a2e7258b6eab76672a35a5ea7388bd3b7f8b74e5252f8e
    message_count: 114
  compression_format: ''
  compression_mode: ''
  relative_file_paths:
  - 2026-12-26_113610_pump_it_up_279b0d_0.mcap
  files:
  - path: 2026-12-26_113610_pump_it_up_279b0d_0.mcap
    duration:
      nanoseconds: 11133333000
    starting_time:
      nanoseconds_since_epoch: 1798284970077079000
    message_count: 398
  custom_data: {}
  ros_distro: jazzy
