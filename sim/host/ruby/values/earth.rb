# frozen_string_literal: true

module SketchrigHost
  # The transverse Mercator projection of WGS 84, by Krüger's series (good to a millimetre).
  module Mercator
    N = 1 / ((2 * 298.257223563) - 1)
    RADIUS = 0.9996 * 6_378_137.0 / (1 + N) * (1 + ((N**2) / 4) + ((N**4) / 64))
    ECCENTRICITY = 2 * Math.sqrt(N) / (1 + N)
    FORWARD = [(N / 2) - (2 * (N**2) / 3) + (5 * (N**3) / 16), (13 * (N**2) / 48) - (3 * (N**3) / 5),
               61 * (N**3) / 240].freeze
    BACKWARD = [(N / 2) - (2 * (N**2) / 3) + (37 * (N**3) / 96), ((N**2) / 48) + ((N**3) / 15),
                17 * (N**3) / 480].freeze
    LATITUDE = [(2 * N) - (2 * (N**2) / 3) - (2 * (N**3)), (7 * (N**2) / 3) - (8 * (N**3) / 5),
                56 * (N**3) / 15].freeze

    module_function

    # @param latitude [Float] radians
    # @param longitude [Float] radians from the central meridian
    # @return [Array(Float, Float)] metres east and north
    def project(latitude, longitude)
      sine = Math.sin(latitude)
      t = Math.sinh(Math.atanh(sine) - (ECCENTRICITY * Math.atanh(ECCENTRICITY * sine)))
      east = Math.atanh(Math.sin(longitude) / Math.hypot(1, t))
      corrected(east, Math.atan2(t, Math.cos(longitude)), FORWARD, 1).map { |value| value * RADIUS }
    end

    # @return [Array(Float, Float)] the latitude, and the longitude from the central meridian, in radians
    def unproject(easting, northing)
      east, north = corrected(easting / RADIUS, northing / RADIUS, BACKWARD, -1)
      conformal = Math.asin(Math.sin(north) / Math.cosh(east))
      [conformal + series(LATITUDE) { |k| Math.sin(k * conformal) }, Math.atan2(Math.sinh(east), Math.cos(north))]
    end

    # @return [Array(Float, Float)]
    def corrected(east, north, terms, sign)
      [east + (sign * series(terms) { |k| Math.cos(k * north) * Math.sinh(k * east) }),
       north + (sign * series(terms) { |k| Math.sin(k * north) * Math.cosh(k * east) })]
    end

    # @return [Float]
    def series(terms)
      terms.each_with_index.sum { |term, index| term * yield(2 * (index + 1)) }
    end
  end
end

module Geom
  # A place on Earth, in degrees.
  class LatLong
    # @return [Float]
    attr_reader :latitude, :longitude

    # Takes nothing, two numbers, an array of two, or another LatLong.
    def initialize(*arguments)
      list = arguments.empty? ? [0, 0] : SketchrigHost::Coerce.spread(arguments)
      list = list.to_a if list.is_a?(LatLong)
      SketchrigHost::Coerce.unconvertible('LatLong') unless list.is_a?(Array) && list.size == 2
      @latitude, @longitude = list.map { |degrees| SketchrigHost::Coerce.float(degrees) }
    end

    # @return [Array(Float, Float)]
    def to_a
      [latitude, longitude]
    end

    # @return [String]
    def to_s
      format('LatLong(%.5f%s, %.5f%s)', latitude.abs, latitude < 0 ? 'S' : 'N', longitude.abs,
             longitude < 0 ? 'W' : 'E')
    end

    # @return [UTM]
    def to_utm
      zone = ((longitude + 180) % 360).div(6) + 1
      east, north = SketchrigHost::Mercator.project(latitude.degrees, (longitude - ((6 * zone) - 183)).degrees)
      band = 'CDEFGHJKLMNPQRSTUVWX'[(latitude + 80).div(8).clamp(0, 19)]
      UTM.new(zone, band, east + 500_000, latitude < 0 ? north + 10_000_000 : north)
    end
  end

  # A place on Earth, in metres within a UTM zone.
  class UTM
    # @return [Integer, String, Float]
    attr_reader :zone_number, :zone_letter, :x, :y

    # Takes nothing, the four values, an array of them, or another UTM.
    def initialize(*arguments)
      coerce = SketchrigHost::Coerce
      list = arguments.empty? ? [0, 'A', 0, 0] : coerce.spread(arguments)
      list = coerce.array(list.is_a?(UTM) ? list.to_a : list)
      coerce.wrong_count(list.size, 4) unless list.size == 4
      @zone_number = coerce.integer(list[0])
      @zone_letter = coerce.string(list[1])[0]
      @x, @y = list.last(2).map { |metres| coerce.float(metres) }
    end

    # @return [Array(Integer, String, Float, Float)]
    def to_a
      [zone_number, zone_letter, x, y]
    end

    # @return [String]
    def to_s
      format('UTM(%d %s %.5f %.5f)', *to_a)
    end

    # @return [LatLong]
    def to_latlong
      latitude, longitude = SketchrigHost::Mercator.unproject(x - 500_000, zone_letter < 'N' ? y - 10_000_000 : y)
      LatLong.new(latitude.radians, longitude.radians + (6 * zone_number) - 183)
    end
  end
end
