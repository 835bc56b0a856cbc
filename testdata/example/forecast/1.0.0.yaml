openapi: 3.0.3
info:
  title: Forecast
  version: 1.0.0
  description: Wind forecasts for flying fields.
paths:
  /fields/{name}/forecast:
    get:
      tags: [forecasts]
      operationId: getForecast
      summary: Get a forecast
      description: Returns the wind at a field, hour by hour.
      parameters:
        - {name: name, in: path, required: true, description: The name of the field., schema: {type: string}}
        - {name: hours, in: query, description: How far to look ahead., schema: {type: integer, default: 12, maximum: 72}}
      responses:
        "200":
          description: The forecast.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Forecast"}
              example: {hours: [{speed: 4.5, gusts: 7, from: west}]}
        "404":
          description: No field has that name.
  /alerts:
    post:
      tags: [alerts]
      operationId: createAlert
      summary: Create an alert
      description: Sends a message when the wind is right.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Alert"}
            example: {field: dunes, wind: {least: 3, most: 9}}
      responses:
        "201":
          description: The new alert.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Alert"}
components:
  schemas:
    Alert:
      type: object
      required: [field]
      properties:
        id: {type: string, readOnly: true, description: Identifies the alert.}
        field: {type: string, description: The name of the field to watch.}
        wind:
          type: object
          description: The range of speeds, in metres per second.
          properties:
            least: {type: number, minimum: 0}
            most: {type: number}
    Forecast:
      type: object
      required: [hours]
      properties:
        hours:
          type: array
          description: One entry per hour, starting now.
          items:
            type: object
            properties:
              speed: {type: number, description: The mean speed in metres per second.}
              gusts: {type: number, description: The highest speed.}
              from: {type: string, enum: [north, east, south, west]}
