# frozen_string_literal: true

require 'cgi'
require 'digest/sha2'
require 'fileutils'
require 'ipaddr'
require 'json'
require 'set'
require 'socket'
require 'tmpdir'

# Loads the bridge. Each file may use those before it as it loads.
module Sketchrig
  %w[
    limits failure log secret settings
    geometry/vec geometry/box geometry/affine geometry/mesh geometry/shapes
    geometry/face_rules geometry/outline geometry/solid_rules geometry/shells geometry/enclosure
    model/units model/document model/watch model/transaction model/placement model/contents model/scene
    model/measures model/digests model/inventories model/resources model/builder model/cameras
    rpc/wire rpc/schema rpc/backend rpc/session rpc/replies rpc/jobs rpc/router rpc/call
    operations/check operations/payloads operations/workbench operations/handler operations/batch
    operations/create operations/component operations/transform operations/edit operations/solids
    operations/paint operations/soundness
    operations/query operations/viewing operations/files operations/operation
    operations/stage operations/schedule operations/trace
    tools/arguments tools/primitive tools/listing_tools tools/editing_tools tools/viewing_tools tools/tool_call
    net/inbox net/outbox net/connection net/server
    bridge ui/settings_dialog ui/menu
  ].each { |name| Sketchup.require("sketchrig/#{name}") }

  Menu.install
  Bridge.start if Bridge.settings['autostart']
end
