name: toy
config: {variables: {zone: {type: string}}}
resources:
  toy:sky/kite:Kite: {inputProperties: {tail: {$ref: "#/types/toy:sky/Tail:Tail"}}}
  toy:sky/quiet:Quiet: {}
  toy:sky/label:Label: {aliases: [{type: "toy:sky/kiteID:KiteID"}]}
  toy:sky/peg:Peg: {inputProperties: {depth: {type: number}}}
  toy:sky/glider:Glider: {}
  toy:ground/reel:Reel: {}
  toy:sea/v20320401:Sail: {}
  toy:sea/v20320401:Mast: {}
functions:
  toy:sky/getWind:getWind: {inputs: {properties: {}}}
  toy:sky/getRain:getRain: {}
types:
  toy:sky/Tail:Tail: {type: object, properties: {tone: {type: string}}}
