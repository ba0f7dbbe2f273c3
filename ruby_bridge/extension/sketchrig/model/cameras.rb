# frozen_string_literal: true

module Sketchrig
  # Between the protocol's cameras and SketchUp's.
  module Cameras
    # SketchUp's camera has a field of view or a height, never both. The other is remembered here.
    @dormant = { fov: 35.0, height: 5000.0 }

    class << self
      # @return [Hash]
      def read(view)
        camera = view.camera
        framing = camera.perspective? ? { fov: vertical_fov(view) } : { height: Units.millimetres(camera.height) }
        { eye: Units.position(camera.eye), target: Units.position(camera.target), up: camera.up.to_a.map(&:to_f),
          perspective: camera.perspective? }.merge(@dormant, framing)
      end

      # @return [Hash] for {write} to restore
      def snapshot(view)
        return read(view) unless view.camera.is_2d?

        raise Failure.new(Failure::SCREENSHOT, 'a two-point or matched-photo camera cannot be restored; take the ' \
                                               'picture from the current view, or switch to Perspective')
      end

      # @return [void]
      def write(view, wanted)
        camera = Sketchup::Camera.new(Units.point(wanted[:eye]), Units.point(wanted[:target]),
                                      Geom::Vector3d.new(Vec.unit(wanted[:up])), wanted[:perspective])
        wanted[:perspective] ? camera.fov = wanted[:fov].clamp(1, 120) : camera.height = Units.inches(wanted[:height])
        view.camera = camera
        @dormant = wanted.slice(:fov, :height)
      end

      # @return [Hash]
      # @raise [Failure] if nothing can be seen through it
      def check(camera)
        eye, target, up = %i[eye target up].map { |key| Check.point("camera.#{key}", camera[key]) }
        check_directions(Vec.sub(target, eye), up)
        Check.within('camera.fov', camera[:fov], 1, 120)
        Check.size('camera.height', camera[:height])
        camera
      end

      private

      def check_directions(sight, up)
        distance = Vec.length(sight)
        if distance <= Vec::TOLERANCE
          raise Failure.invalid('camera.target',
                                "is #{Check.plain(distance)} mm from the eye, so there is no direction")
        end
        return if Vec.length(Vec.cross(Vec.unit(sight), up)) > 1e-6 * Vec.length(up)

        raise Failure.invalid('camera.up', 'must not be zero or follow the line of sight')
      end

      def vertical_fov(view)
        camera = view.camera
        return camera.fov if camera.fov_is_height?

        aspect = camera.aspect_ratio > 0 ? camera.aspect_ratio : view.vpwidth.fdiv(view.vpheight)
        2 * Math.atan(Math.tan(camera.fov.degrees / 2) / aspect).radians
      end
    end
  end
end
