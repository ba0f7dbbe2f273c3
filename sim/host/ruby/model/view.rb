# frozen_string_literal: true

module Sketchup
  # The model's viewport. There is no window; `write_image` draws with the software renderer.
  class View
    include SketchrigHost::Observable
    private_class_method :new

    Args = SketchrigHost::Args
    Coerce = SketchrigHost::Coerce
    SIZE = [1600, 900].freeze
    SIDE_MAX = 16_000
    private_constant :Args, :Coerce, :SIZE, :SIDE_MAX

    # @return [Model]
    attr_reader :model

    # @return [Camera]
    def camera
      @camera ||= Camera.new.tap { |camera| camera.instance_variable_set(:@view, self) }
    end

    # @param camera [Camera, Array(Camera, Float)] a transition takes no time
    def camera=(camera)
      look(Args.typed(camera.is_a?(Array) ? camera[0] : camera, Camera))
    end

    # @return [Integer]
    def vpwidth
      SIZE[0]
    end

    # @return [Integer]
    def vpheight
      SIZE[1]
    end

    # @return [Array(Integer, Integer)]
    def center
      SIZE.map { |side| side / 2 }
    end

    # @param index [Integer]
    # @return [Array(Integer, Integer)]
    def corner(index)
      raise RangeError, 'A corner is 0 to 3' unless Coerce.integer(index).between?(0, 3)

      [SIZE[0] * index[0], SIZE[1] * index[1]]
    end

    # @return [Float]
    def field_of_view
      camera.fov
    end

    # @param degrees [Float]
    def field_of_view=(degrees)
      camera.fov = degrees
    end

    # @return [View]
    def zoom_extents
      frame(model.bounds)
    end

    # @param target [Numeric, Selection, Entity, Array<Entity>] a factor, or what to fill the view with
    # @return [View]
    def zoom(target)
      return zoom_by(target.to_f) if target.is_a?(Numeric)

      frame(Args.entities([target], Drawingelement).inject(Geom::BoundingBox.new) { |box, item| box.add(item.bounds) })
    end

    # There is no window to redraw.
    # @return [View]
    def invalidate
      self
    end
    alias refresh invalidate

    # @param point [Geom::Point3d]
    # @return [Geom::Point3d]
    def screen_coords(point)
      offset = camera.eye.vector_to(Coerce.point(point))
      scale = 1 / pixels_to_model(1, point)
      Geom::Point3d.new(center[0] + (offset.dot(camera.xaxis) * scale), center[1] - (offset.dot(camera.yaxis) * scale),
                        0)
    end

    # @param pixels [Numeric]
    # @param point [Geom::Point3d]
    # @return [Float] inches
    def pixels_to_model(pixels, point)
      depth = camera.eye.vector_to(Coerce.point(point)).dot(camera.direction)
      height = camera.perspective? ? camera.height * depth / camera.eye.distance(camera.target) : camera.height
      Coerce.float(pixels) * height / vpheight
    end

    # @param pixel [Array<Numeric>] x and y
    # @return [Array(Geom::Point3d, Geom::Vector3d)]
    def pickray(*pixel)
      aim = on_target_plane(*(pixel.size == 1 ? Coerce.xyz(pixel[0]).first(2) : pixel))
      return [camera.eye, camera.eye.vector_to(aim).normalize] if camera.perspective?

      [aim + camera.target.vector_to(camera.eye), camera.direction]
    end

    # @param target [String, Hash] a path, or options with :filename
    # @param rest [Array] after a path: width, height, antialias and compression
    # @return [Boolean]
    def write_image(target, *rest)
      options = target.is_a?(Hash) ? target : %i[filename width height].zip([target, *rest]).to_h
      path = File.expand_path(Args.text(options[:filename]))
      suffix = File.extname(path).downcase
      SketchrigHost.unsupported!("Sketchup::View#write_image as #{suffix}") if %w[.gif .bmp .tif .tiff].include?(suffix)
      return false unless %w[.png .jpg .jpeg].include?(suffix)

      document.call(:write_image, path, *image_size(options), true & options[:transparent])
    end

    # @return [String]
    def inspect
      to_s
    end

    private

    # @param model [Model]
    def initialize(model)
      @model = model
    end

    # @return [SketchrigHost::Document]
    def document
      model.__send__(:document)
    end

    # @param path [Array<Symbol>]
    # @return [Object]
    def camera_state(*path)
      document.setting(:view, *path)
    end

    # @param camera [Camera]
    # @return [void]
    def look(camera)
      document.set_setting(%i[view], camera.__send__(:to_field))
      changed
    end

    # @return [void]
    def changed
      document.observers.notify(self, :onViewChanged, self)
    end

    # @param box [Geom::BoundingBox]
    # @return [View]
    def frame(box)
      return self if box.empty?

      document.change(:frame, Args.packed([box.corner(0), box.corner(7)]), vpwidth.fdiv(vpheight))
      changed
      self
    end

    # @param factor [Float]
    # @return [View]
    def zoom_by(factor)
      raise ArgumentError, 'The zoom factor must be positive' unless factor.positive?
      return tap { camera.height /= factor } unless camera.perspective?

      camera.set(Geom.linear_combination(1 / factor, camera.eye, 1 - (1 / factor), camera.target), camera.target,
                 camera.up)
      self
    end

    # @param across [Numeric]
    # @param down [Numeric]
    # @return [Geom::Point3d]
    def on_target_plane(across, down)
      scale = camera.height / vpheight
      camera.target.offset(camera.xaxis, (Coerce.float(across) - center[0]) * scale)
            .offset(camera.yaxis, (center[1] - Coerce.float(down)) * scale)
    end

    # @param options [Hash]
    # @return [Array(Integer, Integer)]
    def image_size(options)
      options.values_at(:width, :height).zip(SIZE).map do |side, default|
        side = Coerce.integer(side || default)
        side.between?(1, SIDE_MAX) ? side : raise(ArgumentError, "An image's sides must be 1 to #{SIDE_MAX} pixels")
      end
    end
  end
end
