# frozen_string_literal: true

module Sketchup
  # A point of view. The one that a view hands out is live: changing it changes the view.
  class Camera
    Coerce = SketchrigHost::Coerce
    # The places in a camera's state, which is how the link and scenes hold it.
    EYE, TARGET, UP, PERSPECTIVE, FOV, HEIGHT = *0..5
    # Millimetres of film, for the focal length.
    FILM_WIDTH = 36.0
    private_constant :Coerce, :EYE, :TARGET, :UP, :PERSPECTIVE, :FOV, :HEIGHT, :FILM_WIDTH

    # @param state [Array]
    # @return [Camera]
    def self.from(state)
      new.tap { |camera| camera.instance_variable_set(:@state, state.dup) }
    end
    private_class_method :from

    # @param eye [Geom::Point3d]
    # @param target [Geom::Point3d]
    # @param upward [Geom::Vector3d]
    # @param perspective [Boolean]
    # @param fov [Float] degrees
    def initialize(eye = [0, 0, 1], target = ORIGIN, upward = Y_AXIS, perspective = true, fov = 30.0) # rubocop:disable Metrics/ParameterLists
      @state = [nil, nil, nil, true & perspective, Coerce.float(fov), nil]
      @aspect_ratio = @image_width = 0.0
      @description = +''
      set(eye, target, upward)
      @state[HEIGHT] = visible_height
    end

    # @return [Float] zero means that of the view
    attr_reader :aspect_ratio
    # @return [Float]
    attr_reader :image_width
    # @return [String]
    attr_reader :description

    { aspect_ratio: :float, image_width: :float, description: :string }.each do |name, type|
      define_method("#{name}=") { |value| instance_variable_set("@#{name}", Coerce.public_send(type, value)) }
    end

    # @param eye [Geom::Point3d]
    # @param target [Geom::Point3d]
    # @param upward [Geom::Vector3d]
    # @return [Camera]
    def set(eye, target, upward)
      sight = Coerce.point(eye).vector_to(Coerce.point(target))
      raise ArgumentError, 'The eye and the target cannot be the same point' unless sight.valid?

      side = sight.normalize.cross(Coerce.vector(upward).normalize)
      raise ArgumentError, 'Up vector cannot be parallel to view direction' if side.length.to_f < 1e-9

      update(EYE => Coerce.xyz(eye), TARGET => Coerce.xyz(target),
             UP => Coerce.vector_xyz(side.normalize.cross(sight.normalize)))
    end

    # @return [Geom::Point3d]
    def eye
      Geom::Point3d.new(state[EYE])
    end

    # @return [Geom::Point3d]
    def target
      Geom::Point3d.new(state[TARGET])
    end

    # @return [Geom::Vector3d]
    def up
      Geom::Vector3d.new(state[UP])
    end

    # @return [Geom::Vector3d]
    def direction
      eye.vector_to(target).normalize
    end
    alias zaxis direction

    # @return [Geom::Vector3d]
    def xaxis
      direction.cross(up).normalize
    end

    # @return [Geom::Vector3d]
    def yaxis
      xaxis.cross(direction)
    end

    # @return [Boolean]
    def perspective?
      state[PERSPECTIVE]
    end

    # @param perspective [Boolean]
    def perspective=(perspective)
      update(PERSPECTIVE => true & perspective, HEIGHT => height)
    end

    # @return [Float] degrees
    def fov
      state[FOV]
    end

    # @param degrees [Float]
    def fov=(degrees)
      raise ArgumentError, 'The field of view must be 1 to 120 degrees' unless Coerce.float(degrees).between?(1, 120)

      update(FOV => degrees.to_f)
    end

    # @return [Boolean]
    def fov_is_height?
      aspect_ratio.zero?
    end

    # @return [Float] millimetres
    def focal_length
      film_width / 2 / Math.tan(fov.degrees / 2)
    end

    # @param length [Float] millimetres
    def focal_length=(length)
      self.fov = (2 * Math.atan(film_width / 2 / Coerce.float(length))).radians
    end

    # @return [Float] inches
    def height
      perspective? ? visible_height : state[HEIGHT]
    end

    # @param height [Float] inches
    def height=(height)
      raise ArgumentError, 'The height must be positive' unless Coerce.float(height).positive?

      update(HEIGHT => height.to_f)
    end

    # Two-point perspective and matched photos cannot be switched on here.
    # @return [Boolean]
    def is_2d?
      false
    end

    # @return [Geom::Point3d]
    def center_2d
      Geom::Point3d.new
    end

    # @return [Float]
    def scale_2d
      1.0
    end

    # @return [String]
    def inspect
      to_s
    end

    private

    # @return [Array]
    def state
      @view ? @view.__send__(:camera_state) : @state
    end

    # @param changes [Hash{Integer => Object}]
    # @return [Camera]
    def update(changes)
      @state = state.dup
      changes.each { |place, value| @state[place] = value }
      @view&.__send__(:look, @state)
      self
    end

    # @return [Float]
    def visible_height
      2 * eye.distance(target) * Math.tan(fov.degrees / 2)
    end

    # @return [Float]
    def film_width
      image_width.zero? ? FILM_WIDTH : image_width
    end
  end
end
